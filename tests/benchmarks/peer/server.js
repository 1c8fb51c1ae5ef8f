// boardgame.io, serving a stand-in game: four seats, a table the size of Rising Sun's, next to no rules.
// Usage: node server.js memory|FOLDER|postgresql://…    It prints its port once it listens.
const { FlatFile, Server } = require('boardgame.io/server');

const many = (count, make) => [...Array(count).keys()].map(make);

const standIn = {
  name: 'stand-in',
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  setup: ({ random }) => ({
    regions: many(16, (at) => ({
      name: `region-${at}`,
      worth: 1 + (at % 4),
      controller: null,
      samurai: many(4, () => 0),
      ships: many(4, () => 0),
    })),
    clans: many(4, () => ({ coins: 7, honor: 0, hand: random.Die(5, 5), weapons: ['katana', 'yari'] })),
    pile: random.Shuffle(many(25, (at) => 1 + (at % 5))),
  }),
  moves: {
    occupy({ G, playerID }, at) {
      const region = G.regions[at];
      region.samurai[playerID] += 1;
      region.controller = playerID;
      G.clans[playerID].coins += 1;
    },
  },
  playerView: ({ G, playerID }) => ({
    regions: G.regions,
    clans: G.clans.map((clan, seat) => (String(seat) === playerID ? clan : { ...clan, hand: clan.hand.length })),
    pile: G.pile.length,
  }),
};

function storeAt(location) {
  if (location === 'memory') return undefined;
  if (!location.startsWith('postgresql://')) return new FlatFile({ dir: location });
  // Its own parser does not take a URL that names a socket's folder.
  const { user, database, host } = require('pg-connection-string').parse(location);
  const { PostgresStore } = require('bgio-postgres');
  return new PostgresStore({ username: user, database, host, logging: false });
}

const server = Server({ games: [standIn], db: storeAt(process.argv[2]), origins: true });
// It has no option for the host, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, listening) => listen(port, '127.0.0.1', listening);
server.run(0).then(({ appServer }) => console.log(`port ${appServer.address().port}`));
