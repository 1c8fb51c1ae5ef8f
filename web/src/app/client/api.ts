// Calls to the server that sent this page, and what their failures mean.

import { BinaryReader } from "@bufbuild/protobuf/wire";
import { type Client, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { KifuService } from "../../gen/kifu/v1/service_pb";

export type Api = Client<typeof KifuService>;

/** For a call that is sent again if it hangs. */
export const PROMPTLY = { timeoutMs: 15_000 };

const NOTICEABLE_SKEW_MS = 3000;
let skewMs = 0;

/** The server's time, by which deadlines pass. A device's own clock can be far off. */
export const serverNow = () => Date.now() + skewMs;

/** A client whose calls name a game, for a proxy, and carry a token. */
export function apiFor(gameId = "", token = ""): Api {
  const transport = createConnectTransport({
    baseUrl: location.origin,
    useBinaryFormat: true,
    interceptors: [
      (next) => async (request) => {
        if (gameId) request.header.set("kifu-game", gameId);
        if (token) request.header.set("authorization", `Bearer ${token}`);
        const response = await next(request);
        const skew = Date.parse(response.header.get("date") ?? "") - Date.now();
        skewMs = Math.abs(skew) > NOTICEABLE_SKEW_MS ? skew : 0;
        return response;
      },
    ],
  });
  return createClient(KifuService, transport);
}

/** The server's reason for a refusal, such as STALE_PROMPT, or nothing for any other failure. */
export function reasonOf(error: unknown): string {
  for (const detail of error instanceof ConnectError ? error.details : []) {
    if (!("type" in detail) || detail.type !== "google.rpc.ErrorInfo") continue;
    const reader = new BinaryReader(detail.value);
    while (reader.pos < reader.len) {
      const [field, wireType] = reader.tag();
      if (field === 1) return reader.string();
      reader.skip(wireType);
    }
  }
  return "";
}

const PASSING_REASONS = ["TOO_FAST", "STALLED", "STORE_UNAVAILABLE", "SHUTTING_DOWN"];
const LASTING_CODES = [
  Code.InvalidArgument,
  Code.PermissionDenied,
  Code.ResourceExhausted,
  Code.Unimplemented,
];

/** Whether the same request may succeed later. It may also have been applied already. */
export function isTransient(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  const reason = reasonOf(error);
  return reason ? PASSING_REASONS.includes(reason) : !LASTING_CODES.includes(error.code);
}

export function messageOf(error: unknown): string {
  if (!(error instanceof ConnectError)) return error instanceof Error ? error.message : `${error}`;
  const isUnreachable = isTransient(error) && !reasonOf(error);
  return isUnreachable ? "The server cannot be reached. Try again in a moment." : error.rawMessage;
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** How long to wait after some failures in a row. */
export const backoffMs = (failures: number) =>
  Math.min(3000, 150 * 2 ** failures) * (0.5 + Math.random() / 2);

/** Makes a call that is safe to repeat, again and again while the server is away. */
export async function retrying<T>(call: () => Promise<T>, tries = 6): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (!isTransient(error) || failures + 1 >= tries) throw error;
      await sleep(backoffMs(failures));
    }
  }
}
