// Grows an island from the places of a map's regions and the borders between them.
//
// A region is the land within reach of its place, and nearer to it than to any other. The whole
// plane is then bent by smooth waves, so that neighbours still fit and no line is straight.

import type { MapLayout } from "./types";

export type Point = readonly [number, number];

export interface Island {
  box: readonly [number, number, number, number];
  /** Each region's outline and middle, and where ships lie off its coast, if it has one. */
  regions: { outline: string; centre: Point; harbour: Point | undefined }[];
  /** Peaks along the edges where regions touch and have no border. */
  mountains: Point[];
  /** Roads between regions that have a border and do not touch. */
  roads: string[];
  seas: { name: string; lane: string; label: Point; isUpright: boolean }[];
}

/** A corner of a region, with the region across the edge that starts at it, or -1 for the sea. */
interface Corner {
  at: Point;
  across: number;
}

const UNIT = 100; // the usual distance between neighbours, in the picture
const REACH = 0.75;
const HARBOUR = 0.93;

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const mix = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];
const around = ([x, y]: Point, radius: number, turn: number): Point => [
  x + radius * Math.cos(turn * 2 * Math.PI),
  y + radius * Math.sin(turn * 2 * Math.PI),
];
const turns = (count: number) => Array.from({ length: count }, (_, at) => at / count);
const pathOf = (points: readonly Point[]) =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

function bend([x, y]: Point, roughness = 1): Point {
  const wave = (u: number, v: number) =>
    0.2 * Math.sin(1.25 * v + 0.5 * u + 0.6) +
    0.055 * Math.sin(3.7 * v - 1.9 * u + 2) +
    roughness * (0.028 * Math.sin(9.1 * v + 4.3 * u) + 0.012 * Math.sin(21 * v - 12 * u + 1));
  return [UNIT * 1.1 * (x + wave(x, y)), UNIT * 0.94 * (y + wave(y + 3, x + 1))];
}

/** The places, scaled so that the usual gap is 1. Two that coincide are moved apart. */
function spread(layout: MapLayout): Point[] {
  const given = layout.places.map(({ x, y }): Point => [x, y]);
  const gaps = given
    .map((a) => Math.min(...given.map((b) => distance(a, b) || Infinity)))
    .sort((a, b) => a - b);
  const usual = gaps[gaps.length >> 1] ?? 1;
  const scale = Number.isFinite(usual) ? usual : 1;
  const sites: Point[] = [];
  for (const [x, y] of given) {
    const wanted: Point = [x / scale, y / scale];
    let site = wanted;
    for (let tries = 1; sites.some((other) => distance(site, other) < 0.7); tries++) {
      site = around(wanted, 0.25 * Math.sqrt(tries), tries * 0.382);
    }
    sites.push(site);
  }
  return sites;
}

/** The part of a polygon that is nearer to `site` than to `other`. */
function clip(corners: Corner[], site: Point, other: Point, across: number): Corner[] {
  const side = (point: Point) => distance(point, site) ** 2 - distance(point, other) ** 2;
  return corners.flatMap((corner, at) => {
    const next = (corners[(at + 1) % corners.length] ?? corner).at;
    const [here, there] = [side(corner.at), side(next)];
    const cut = mix(corner.at, next, here / (here - there));
    if (here <= 0) return there <= 0 ? [corner] : [corner, { at: cut, across }];
    return there <= 0 ? [{ at: cut, across: corner.across }] : [];
  });
}

function pointsAlong(from: Point, to: Point, gap: number): Point[] {
  return turns(Math.ceil(distance(from, to) / gap)).map((share) => mix(from, to, share));
}

/** The most open water beside a place. */
function harbourOf(site: Point, sites: readonly Point[]): Point | undefined {
  const others = sites.filter((other) => other !== site);
  const crowding = (point: Point) =>
    others.reduce((sum, other) => sum + distance(point, other) ** -4, 0);
  const open = turns(24)
    .map((turn) => around(site, HARBOUR, turn))
    .filter((point) => others.every((other) => distance(point, other) > HARBOUR));
  return open.sort((a, b) => crowding(a) - crowding(b))[0];
}

/** A line through a sea's harbours that keeps off the land. */
function laneOf(harbours: Point[], middle: Point, sites: readonly Point[]): Point[] {
  const angle = ([x, y]: Point) => Math.atan2(y - middle[1], x - middle[0]);
  const sorted = harbours.toSorted((a, b) => angle(a) - angle(b));
  const gaps = sorted.map(
    (point, at) => (angle(point) - angle(sorted.at(at - 1) ?? point) + 2 * Math.PI) % (2 * Math.PI),
  );
  const start = gaps.indexOf(Math.max(...gaps));
  const stops = [...sorted.slice(start), ...sorted.slice(0, start)];
  const points = stops.flatMap((stop, at) => {
    const next = stops[at + 1];
    return next ? pointsAlong(stop, next, 0.1) : [stop];
  });
  return points.map((point) => {
    const isAground = (at: Point) => sites.some((site) => distance(at, site) < HARBOUR - 0.01);
    let afloat = point;
    for (let push = 0; push < 200 && isAground(afloat); push++) {
      afloat = mix(middle, afloat, 1 + 0.015 / (distance(middle, afloat) || 1));
    }
    return afloat;
  });
}

export function growIsland(layout: MapLayout): Island {
  const sites = spread(layout);
  const coastal = new Set(layout.seas.flatMap((sea) => sea.coasts));
  const harbours = sites.map((site, at) => (coastal.has(at) ? harbourOf(site, sites) : undefined));
  const island: Island = {
    box: [0, 0, UNIT, UNIT],
    regions: [],
    mountains: [],
    roads: [],
    seas: [],
  };
  const extent: Point[] = [];
  sites.forEach((site, at) => {
    const borders = layout.places[at]?.borders ?? [];
    let corners = turns(28).map((turn): Corner => ({ at: around(site, REACH, turn), across: -1 }));
    sites.forEach((other, index) => {
      if (index !== at && distance(site, other) < 2 * REACH)
        corners = clip(corners, site, other, index);
    });
    const touching = new Set<number>();
    const outline = corners.flatMap(({ at: from, across }, index) => {
      const to = corners[(index + 1) % corners.length]?.at ?? from;
      if (distance(from, to) > 0.15) touching.add(across);
      if (across > at && !borders.includes(across) && distance(from, to) > 0.1) {
        island.mountains.push(...[...pointsAlong(from, to, 0.15), to].map((point) => bend(point)));
      }
      return pointsAlong(from, to, 0.045).map((point) => bend(point));
    });
    for (const border of borders) {
      const other = sites[border];
      if (other && border > at && !touching.has(border)) {
        island.roads.push(
          pathOf(
            pointsAlong(site, other, 0.1)
              .slice(2, -1)
              .map((point) => bend(point, 0)),
          ),
        );
      }
    }
    const harbour = harbours[at];
    island.regions.push({
      outline: `${pathOf(outline)}z`,
      centre: bend(site, 0),
      harbour: harbour && bend(harbour, 0),
    });
    extent.push(...outline);
  });
  const mean = (axis: 0 | 1) => sites.reduce((sum, site) => sum + site[axis], 0) / sites.length;
  const middle: Point = [mean(0), mean(1)];
  for (const { name, coasts } of layout.seas) {
    const stops = coasts.flatMap((coast) => (harbours[coast] ? [harbours[coast]] : []));
    const lane = laneOf(stops, middle, sites).map((point) => bend(point, 0));
    const [first, last] = [lane[0], lane.at(-1)];
    if (!first || !last) continue;
    const ports = stops.map((stop) => bend(stop, 0));
    const clearance = (point: Point) => Math.min(45, ...ports.map((port) => distance(point, port)));
    const merit = (point: Point) =>
      clearance(point) - 0.1 * distance(point, lane[lane.length >> 1] ?? first);
    const label = lane.reduce((best, point) => (merit(point) > merit(best) ? point : best));
    const isUpright = Math.abs(last[1] - first[1]) > Math.abs(last[0] - first[0]);
    const centre = bend(middle, 0);
    const offshore = mix(centre, label, 1 + 13 / (distance(centre, label) || 1));
    island.seas.push({ name, lane: pathOf(lane), label: offshore, isUpright });
    extent.push(...lane, offshore);
  }
  if (extent.length) {
    const [xs, ys] = [extent.map(([x]) => x), extent.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs) - 17, Math.min(...ys) - 17];
    island.box = [left, top, Math.max(...xs) + 17 - left, Math.max(...ys) + 17 - top];
  }
  return island;
}
