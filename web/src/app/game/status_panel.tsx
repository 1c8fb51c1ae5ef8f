// What stands in the move panel's place while the viewer is not asked: who is, or how it ended.

import { Icon } from "../../board";
import { HandToBotSchema, Motion, ResumeSchema, VoteSchema } from "../../gen/kifu/v1/seating_pb";
import { Phase } from "../../gen/kifu/v1/view_pb";
import { isOver } from "../client/live_game";
import { Button } from "../ui/forms";
import { Clock, duration } from "../ui/text";
import { replayHref, type Scene, SeatCrest, seatName } from "./context";

export function StatusPanel({ scene }: { scene: Scene }) {
  return (
    <section class="dock" aria-label="How it stands">
      <div class="dock-list stack">
        {isOver(scene.table) ? <Ending scene={scene} /> : <Waiting scene={scene} />}
      </div>
    </section>
  );
}

function Ending({ scene }: { scene: Scene }) {
  const { table, view, seat } = scene;
  const hasWon = seat && table.result?.winners.includes(seat.number);
  const stopped = table.phase === Phase.ABORTED && "The game was stopped";
  return (
    <div class="ending stack">
      <h2>
        <Icon name={stopped ? "flag" : "trophy"} /> {stopped || (hasWon ? "You won" : "Game over")}
      </h2>
      <p>
        {view.drawing?.outcome} {table.voided && "The arbiter voided the result."}
      </p>
      <div class="row">
        <a class="button primary" href={replayHref(table.gameId, view.step)}>
          Replay and audit
        </a>
        <a class="button" href={`#/new/${table.game}`}>
          Play again
        </a>
      </div>
    </div>
  );
}

function Waiting({ scene }: { scene: Scene }) {
  const { table, view, seat } = scene;
  if (table.paused) return <Paused scene={scene} />;
  if (seat && view.prompt && seat.hasAnswered(view.prompt.id)) {
    return <h2>Sending your move…</h2>;
  }
  const own = table.seats[seat?.number ?? -1];
  return (
    <>
      {seat && own?.bot && (
        <div class="row spread">
          <h2>A bot plays for you</h2>
          <Button kind="primary" onClick={() => seat.do(HandToBotSchema, { seat: seat.number })}>
            Take my seat back
          </Button>
        </div>
      )}
      {own?.resigned && <h2>You have resigned</h2>}
      {view.waiting.map((each) => (
        <p key={each.seat} class="row nowrap spread">
          <span>
            <SeatCrest scene={scene} seat={each.seat} /> Waiting for{" "}
            <b>{seatName(scene, each.seat)}</b> to {each.kind}
          </span>
          <Clock {...each} />
        </p>
      ))}
      {seat && view.banksMs[seat.number] !== undefined && (
        <p class="aside">Your time bank: {duration(Number(view.banksMs[seat.number]))}</p>
      )}
    </>
  );
}

function Paused({ scene: { seat, table } }: { scene: Scene }) {
  const isAgreed = table.polls.some(({ motion, carried }) => motion === Motion.PAUSE && carried);
  return (
    <div class="row spread">
      <h2>
        <Icon name="pause" /> Paused by {isAgreed ? "agreement" : "the arbiter"}
      </h2>
      {seat?.isArbiter && <Button onClick={() => seat.do(ResumeSchema)}>Resume</Button>}
      {seat && !seat.isArbiter && isAgreed && (
        <Button onClick={() => seat.do(VoteSchema, { motion: Motion.RESUME })}>
          Propose to resume
        </Button>
      )}
    </div>
  );
}
