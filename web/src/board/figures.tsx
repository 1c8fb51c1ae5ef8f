// An amount with its icon.

import { hasIcon, Icon } from "./icons";
import { classes, figureWords } from "./scene";
import type { Figure } from "./types";

interface Props {
  figure: Figure;
  /** Whether to write a badge's label beside its icon. */
  spelled?: boolean;
  change?: string | undefined;
}

export function Amount({ figure, spelled, change }: Props) {
  const isDrawn = hasIcon(figure.icon);
  const words = figureWords(figure);
  return (
    <span
      class={classes("kb-figure", change && "changed")}
      role="img"
      aria-label={words}
      title={words}
    >
      {isDrawn && <Icon name={figure.icon} />}
      {(!isDrawn || (spelled && !figure.value)) && <small>{figure.label}</small>}
      {figure.value && <b>{figure.value}</b>}
      {change && change !== figure.value && <ins>{change}</ins>}
    </span>
  );
}

export const amounts = (figures: readonly Figure[]) =>
  figures.map((figure) => <Amount key={figure.label} figure={figure} />);
