// The client of the server that sent this page.

import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { KifuService } from "../gen/kifu/v1/service_pb";

export const api = createClient(
  KifuService,
  createConnectTransport({ baseUrl: location.origin, useBinaryFormat: true }),
);
