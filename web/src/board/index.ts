// The board: a library that knows no rule and no network. Importing it brings its styles.

import "./theme.css";
import "./board.css";
import "./card.css";
import "./map.css";

export { Board } from "./board";
export { LargeCard, openCard } from "./card";
export { Crest, CrestShape, seatClass } from "./crest";
export { openDialog } from "./dialog";
export { Amount } from "./figures";
export { hasIcon, Icon } from "./icons";
export { Players } from "./players";
export { Sentence } from "./sentence";
export * from "./types";
