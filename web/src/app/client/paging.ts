// Calls whose answers come in pages.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Audit } from "../../gen/kifu/v1/audit_pb";
import type { GetAuditRequestSchema } from "../../gen/kifu/v1/service_pb";
import { type Api, reasonOf } from "./api";

type AuditRequest = MessageInitShape<typeof GetAuditRequestSchema>;

const PAGE_SIZE = 500;
const AUDIT_PAGE_BYTES = 256 * 1024;

/** Every page of a list. */
export async function allPages<Page extends { nextPageToken: string }>(
  call: (paging: { pageSize: number; pageToken: string }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  let pageToken = "";
  do {
    const page = await call({ pageSize: PAGE_SIZE, pageToken });
    pages.push(page);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return pages;
}

export const openDisputes = async (api: Api) =>
  (await allPages((paging) => api.listDisputes(paging))).flatMap(({ disputes }) => disputes);

/** An audit, put together from its pages. It starts again if the caller's sight grows meanwhile. */
export async function wholeAudit(api: Api, request: AuditRequest, tries = 3): Promise<Audit> {
  try {
    const pages = await allPages(({ pageToken }) =>
      api.getAudit({ ...request, pageBytes: AUDIT_PAGE_BYTES, pageToken }),
    );
    return pages.flatMap(({ audit }) => audit ?? []).reduce(addPage);
  } catch (error) {
    if (reasonOf(error) !== "STALE_PAGE" || tries <= 1) throw error;
    return wholeAudit(api, request, tries - 1);
  }
}

function addPage(audit: Audit, page: Audit): Audit {
  const [last, first] = [audit.deals.at(-1), page.deals[0]];
  const goesOn = last && first?.id === last.id;
  if (goesOn) last.timeline = last.timeline.concat(first.timeline);
  return {
    ...audit,
    answer: audit.answer.concat(page.answer),
    deals: audit.deals.concat(page.deals.slice(goesOn ? 1 : 0)),
    disputes: audit.disputes.concat(page.disputes),
    rulings: audit.rulings.concat(page.rulings),
  };
}
