// Two seats play Rising Sun, strike a deal and read the audit, knowing only the .proto files.
// Usage: node client.js [HOST:PORT] [the folder that holds kifu/v1/*.proto]
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";
import protobuf from "protobufjs";

const [address = "127.0.0.1:5438", protos = fileURLToPath(new URL("../../proto", import.meta.url))] =
  process.argv.slice(2);
const root = new protobuf.Root();
root.resolvePath = (_, file) => join(protos, file);
root.loadSync("kifu/v1/service.proto");
const definition = protoLoader.fromJSON(root.toJSON(), { defaults: true, enums: String });
const { KifuService } = grpc.loadPackageDefinition(definition).kifu.v1;
const server = new KifuService(address, grpc.credentials.createInsecure());

// Naming the game lets a proxy send all its calls to one server.
const about = (gameId, token) =>
  grpc.Metadata.fromHttp2Headers({
    "kifu-game": gameId,
    ...(token && { authorization: `Bearer ${token}` }),
  });
const call = (method, ...request) => promisify(server[method]).call(server, ...request);
const pack = (name, fields) => ({
  type_url: `type.googleapis.com/kifu.v1.${name}`,
  value: root.lookupType(`kifu.v1.${name}`).encode(fields).finish(),
});
const command = (action, promptId = 0) => ({ action, promptId, idempotencyKey: randomUUID() });

// Answer each prompt with the last legal move that breaks no promise.
async function play({ gameId, token }) {
  const stream = server.Play(about(gameId, token));
  stream.write({ watch: { gameId } });
  let answered = 0;
  for await (const { view, replies } of stream) {
    for (const { refusal } of replies) if (refusal) throw new Error(refusal.message);
    if (view?.prompt?.id > answered) {
      const { choices, id } = view.prompt;
      const choice = choices.findLast(({ breaks }) => !breaks.length) ?? choices[0];
      stream.write({ command: command(choice.move, (answered = id)) });
    }
    if (view?.table.phase === "PHASE_FINISHED") stream.end();
  }
}

const { table, invitations } = await call("CreateTable", { game: "rising-sun", seats: 2 });
const { gameId } = table;
const sit = (invitation, name) =>
  call("Join", { invitation, name, token: randomUUID() }, about(gameId));
const ann = await sit(invitations[0], "Ann");
const bo = await sit(invitations[1], "Bo");
const act = (seat, action) =>
  call("Act", { gameId, command: command(action) }, about(gameId, seat.token));

const { names } = (await call("GetView", { gameId }, about(gameId))).view;
const text = `I pay ${names[1]} 3; ${names[1]} keeps the peace with me`;
const offer = await act(ann, pack("Propose", { text }));
await act(bo, pack("Accept", { deal: offer.receipt.step }));
await Promise.all([play(ann), play(bo)]);

const { audit } = await call("GetAudit", { gameId }, about(gameId, ann.token));
console.log(`Game ${gameId}. ${audit.outcome}`);
for (const term of audit.deals[0].terms) console.log(`${term.verdict}: ${term.text}`);
server.close();
