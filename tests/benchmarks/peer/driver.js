// Keeps tables playing on server.js as `kifu bench` does on kifu, and prints the same figures as JSON.
// Usage: node driver.js PORT TABLES WARM_UP_SECONDS SECONDS SERVER_PID
const { readFileSync } = require('fs');
const { setTimeout: sleep } = require('timers/promises');
const { io } = require('socket.io-client');

const [port, tables, warmUp, seconds, serverPid] = process.argv.slice(2).map(Number);
const SEATS = 4;
const MOVES = 200;
const origin = `http://127.0.0.1:${port}`;
let waits = [];
let untilAllAreTold = [];

function serverCpuSeconds() {
  const fields = readFileSync(`/proc/${serverPid}/stat`, 'utf8').split(') ').pop().split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

class Seat {
  static async take(matchId, number, untold) {
    const seat = new Seat();
    Object.assign(seat, { matchId, untold, playerID: String(number), told: 0, heard() {} });
    seat.socket = io(`${origin}/stand-in`, { transports: ['websocket'], forceNew: true, reconnection: false });
    seat.socket.on('update', (_, state) => {
      seat.told = Math.max(seat.told, state._stateID);
      const move = untold.get(state._stateID);
      if (move && move.seats.add(number).size === SEATS) {
        untilAllAreTold.push(performance.now() - move.sent);
        untold.delete(state._stateID);
      }
      seat.heard();
    });
    seat.socket.emit('sync', matchId, seat.playerID, undefined, SEATS);
    await new Promise((synced) => seat.socket.once('sync', synced));
    return seat;
  }

  async toldOf(moves) {
    while (this.told < moves) await new Promise((heard) => (this.heard = heard));
  }

  async move(number) {
    await this.toldOf(number);
    const payload = { type: 'occupy', args: [number % 16], playerID: this.playerID };
    const sent = performance.now();
    this.untold.set(number + 1, { sent, seats: new Set() });
    this.socket.emit('update', { type: 'MAKE_MOVE', payload }, number, this.matchId, this.playerID);
    await this.toldOf(number + 1);
    waits.push(performance.now() - sent);
  }
}

async function keepPlaying() {
  for (;;) {
    const made = await fetch(`${origin}/games/stand-in/create`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ numPlayers: SEATS }),
    });
    const { matchID } = await made.json();
    const [seats, untold] = [[], new Map()];
    while (seats.length < SEATS) seats.push(await Seat.take(matchID, seats.length, untold));
    for (let number = 0; number < MOVES; number++) await seats[number % SEATS].move(number);
    for (const seat of seats) seat.socket.close();
  }
}

async function measure() {
  for (let table = 0; table < tables; table++) keepPlaying();
  await sleep(warmUp * 1000);
  [waits, untilAllAreTold] = [[], []];
  const [began, own, used] = [performance.now(), process.cpuUsage(), serverCpuSeconds()];
  await sleep(seconds * 1000);
  const [took, moves, { user, system }] = [(performance.now() - began) / 1000, waits.length, process.cpuUsage(own)];
  if (!moves) throw new Error('No move was accepted.');
  for (const each of [waits, untilAllAreTold]) each.sort((a, b) => a - b);
  return {
    moves,
    seconds: took,
    moves_per_second: moves / took,
    p50_ms: waits[Math.floor(moves / 2)],
    p99_ms: waits[Math.floor(moves * 0.99)],
    told_p99_ms: untilAllAreTold[Math.floor(untilAllAreTold.length * 0.99)],
    server_cpu_us: ((serverCpuSeconds() - used) / moves) * 1e6,
    driver_cpu_us: (user + system) / moves,
  };
}

measure().then((figures) => process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit()));
