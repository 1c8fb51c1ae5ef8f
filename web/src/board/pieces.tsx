// The pieces and figures that stand on a map or a track, in SVG.

import { CrestShape, seatClass } from "./crest";
import { iconPath } from "./icons";
import { useScene } from "./scene";
import type { Figure, Piece } from "./types";

interface Props {
  place: string;
  pieces: readonly Piece[];
  x: number;
  y: number;
  /** The width that they must share. */
  room: number;
  /** The left and right edges of the picture, if they could reach them. */
  edges?: readonly [number, number];
}

const SIZE = 30;

/** Groups of pieces side by side, each with its seat's crest and its number. */
export function Pieces({ place, pieces, x, y, room, edges }: Props) {
  const { seats } = useScene().drawing;
  const perLine = pieces.length > 4 ? Math.ceil(pieces.length / 2) : pieces.length;
  const scale = Math.max(0.62, Math.min(1, room / (perLine * SIZE)));
  const reach = (perLine * SIZE * scale) / 2 + 4;
  const middle = edges ? Math.max(edges[0] + reach, Math.min(x, edges[1] - reach)) : x;
  return (
    <g class="kb-pieces" transform={`translate(${middle} ${y}) scale(${scale})`}>
      {pieces.map((piece, at) => {
        const seat = seats[piece.seat];
        const kin = `${piece.seat} ${piece.kind}`;
        const left = ((at % perLine) - perLine / 2) * SIZE;
        const top = Math.floor(at / perLine) * 26 - (pieces.length > 4 ? 24 : 15);
        return (
          <g key={kin} transform={`translate(${left} ${top})`}>
            <g
              class={`kb-piece ${seatClass(seat)}`}
              data-piece={`${place} ${kin}`}
              data-kin={kin}
              data-number={piece.number}
            >
              <ellipse cx="15" cy="28" rx="12" ry="3.5" />
              <path d={iconPath(piece.kind)} transform="translate(1 0) scale(1.17)" />
              {seat && (
                <g transform="translate(-1 19) scale(.52)">
                  <CrestShape seat={seat} />
                </g>
              )}
              {piece.number > 1 && (
                <g class="kb-number">
                  <circle cx="25" cy="24" r="7" />
                  <text x="25" y="28">
                    {piece.number}
                  </text>
                </g>
              )}
            </g>
          </g>
        );
      })}
    </g>
  );
}

/** A figure's icon and value, centred on a point. */
export function SvgFigure({
  figure,
  x,
  y,
  size,
}: {
  figure: Figure;
  x: number;
  y: number;
  size: number;
}) {
  const left = figure.value ? -12 - 7 * figure.value.length : -12;
  return (
    <g class="kb-svg-figure" transform={`translate(${x} ${y}) scale(${size / 24})`}>
      <path
        data-icon={figure.icon}
        d={iconPath(figure.icon)}
        transform={`translate(${left} -12)`}
      />
      <text x={left + 26} y="9">
        {figure.value}
      </text>
    </g>
  );
}
