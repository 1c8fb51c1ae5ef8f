// Puts the board and the replay on the server's own page, for test_with_server.py.

import { render } from "preact";
import { Board, type BoardProps, cardsByName } from "./src/board";
import { growIsland } from "./src/board/island";
import { apiSource, Replay } from "./src/replay";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { KifuService } from "./src/gen/kifu/v1/service_pb";

function clientOf(token: string) {
  const signed = (next) => (request) => {
    request.header.set("authorization", `Bearer ${token}`);
    return next(request);
  };
  return createClient(KifuService, createConnectTransport({ baseUrl: location.origin, useBinaryFormat: true, interceptors: [signed] }));
}

const touched: string[] = [];

async function showBoard(gameId: string, token: string) {
  const client = clientOf(token);
  const { view } = await client.getView({ gameId, drawing: true });
  const cards = cardsByName((await client.getRules({ gameId })).cards);
  const touchable = new Set(view.prompt.choices.flatMap((choice) => choice.hint.targets));
  const props: BoardProps = { drawing: view.drawing, cards, touchable };
  const show = () => render(<Board {...props} picked={new Set(touched)} onTouch={onTouch} />, document.body);
  function onTouch(id: string) {
    touched.push(id);
    show();
  }
  show();
}

async function showReplay(gameId: string, token: string) {
  const source = await apiSource(clientOf(token), gameId);
  const show = (step: number) => render(<Replay source={source} step={step} onStep={show} href={(at) => `#${at}`} />, document.body);
  show(source.last);
}

Object.assign(window, { showBoard, showReplay, touched, growIsland });
