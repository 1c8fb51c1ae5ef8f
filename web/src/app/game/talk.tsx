// The story with the table's talk in it, and the box to speak in.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { linesOf, Players } from "../../board";
import { type Said, SaidSchema, SaySchema } from "../../gen/kifu/v1/deals_pb";
import { AnnounceSchema, AskSeatSchema, TellArbiterSchema } from "../../gen/kifu/v1/seating_pb";
import type { Update } from "../../gen/kifu/v1/view_pb";
import { messageOf, PROMPTLY } from "../client/api";
import { pack, unpackAll } from "../client/commands";
import { ARBITER, ticketId } from "../client/storage";
import { type Options, optionsOf, Problem } from "../ui/forms";
import { useDraft, useFetched, useSettled } from "../ui/hooks";
import { listed } from "../ui/text";
import { otherSeats, type Scene, SeatCrest, type Seated, seatName, Told } from "./context";

const PAGE_STEPS = 150;
const ADDRESS_SIGN = /[:@/\\\uff1a\uff20\uff0f]/;

export const talkIn = (update: Update) => unpackAll(SaidSchema, update.facts);

export function TalkPane({ scene }: { scene: Scene }) {
  const { seat, game } = scene;
  const updates = game.updates.value;
  const [firstStep, setFirstStep] = useState(0);
  const [isAll, setAll] = useState(false);
  const start = isAll ? 0 : firstStep;
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const toEnd = () => isAtEnd.current && log.current?.scrollTo(0, log.current.scrollHeight);

  useLayoutEffect(() => {
    if (isAtEnd.current) setFirstStep(Math.max(0, updates.length - PAGE_STEPS));
    toEnd();
  });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(toEnd);
    if (log.current) observer.observe(log.current);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <Players seats={scene.view.drawing?.seats ?? []} />
      <div
        class="log"
        role="log"
        aria-label="Story and talk"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        tabIndex={0}
        ref={log}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isAtEnd.current = scrollHeight - scrollTop - clientHeight < 40;
        }}
      >
        {start > 0 && (
          <button type="button" class="link" onClick={() => setAll(true)}>
            Show the story from its start
          </button>
        )}
        {updates.slice(start).map((update) => (
          <StepStory key={update.step} scene={scene} update={update} />
        ))}
      </div>
      {seat && <TalkBox scene={{ ...scene, seat }} />}
    </>
  );
}

function StepStory({ scene, update }: { scene: Scene; update: Update }) {
  return useMemo(() => {
    // Talk is shown from its fact, which is checked against the speaker's signature.
    const [said] = talkIn(update);
    if (said) return <Speech scene={scene} said={said} />;
    return (
      <>
        {linesOf(update).map(({ text, weight, mark }, at) => (
          <p key={at} class="line" data-weight={weight} data-mark={mark}>
            <Told scene={scene} text={text} />
          </p>
        ))}
      </>
    );
  }, [update, scene.cards, scene.view.names.join()]);
}

function Speech({ scene, said }: { scene: Scene; said: Said }) {
  const own = scene.seat?.number;
  const to = said.to.map((seat) => (seat === own ? "you" : seatName(scene, seat)));
  return (
    <p class={`speech ${said.seat === own ? "own" : ""} ${to.length ? "whisper" : ""}`}>
      <small>
        <SeatCrest scene={scene} seat={said.seat} /> {seatName(scene, said.seat)} (
        <bdi>{scene.table.seats[said.seat]?.player?.name}</bdi>)
        {to.length > 0 && ` whispers to ${listed(to)}`}
      </small>
      <bdi>{said.text}</bdi>
    </p>
  );
}

/** The server's reading of a line, such as "blue: hello". It may only take an address off. */
async function readLine({ game }: Seated, line: string) {
  const { say, audience } = await game.api.previewTalk({ gameId: game.gameId, line }, PROMPTLY);
  const address =
    say?.text && line.endsWith(say.text) ? line.slice(0, -say.text.length) : undefined;
  if (!say || address === undefined || (address.trim() && !ADDRESS_SIGN.test(address))) {
    throw new Error("The server's reading of the line is not what was typed.");
  }
  return { say, audience };
}

async function actionFor(scene: Seated, to: string, text: string) {
  const seat = Number(to);
  if (scene.seat.isArbiter) {
    return to ? pack(AskSeatSchema, { seat, text }) : pack(AnnounceSchema, { text });
  }
  if (!to) return pack(SaySchema, (await readLine(scene, text)).say);
  return seat === ARBITER
    ? pack(TellArbiterSchema, { text })
    : pack(SaySchema, { text, to: [seat] });
}

function TalkBox({ scene }: { scene: Seated }) {
  const { seat, table } = scene;
  const [text, setText] = useDraft(`${ticketId(seat.ticket)}/talk`);
  const [to, setTo] = useDraft(`${ticketId(seat.ticket)}/to`);
  const [problem, setProblem] = useState("");
  const isReading = useRef(false);
  const line = useSettled(text.trim());
  const isChosen = to !== "" && Number(to) !== ARBITER;
  const addressed = isChosen ? `to ${to}: …` : !to && ADDRESS_SIGN.test(line) ? line : "";
  const previewed = seat.isArbiter ? "" : addressed;
  const read = useFetched(
    async () => previewed && (await readLine(scene, previewed)).audience,
    [previewed, table.phase],
  );
  const arbiter: Options = table.arbiter && !seat.isArbiter ? [[ARBITER, "The arbiter"]] : [];

  const send = async (event: Event) => {
    event.preventDefault();
    if (!text.trim() || isReading.current) return;
    isReading.current = true;
    setProblem("");
    try {
      const action = await actionFor(scene, to, text.trim()).finally(() => {
        isReading.current = false;
      });
      const sending = seat.act(action);
      setText("");
      await sending;
    } catch (error) {
      setText(text);
      setProblem(messageOf(error));
    }
  };
  return (
    <form class="talk-box" onSubmit={send}>
      <Problem text={text && (problem || read.error)} />
      {text && !read.error && read.value && <p class="aside">{read.value}</p>}
      <div class="row nowrap">
        <select aria-label="Talk to" value={to} onChange={(e) => setTo(e.currentTarget.value)}>
          {optionsOf([["", "To all"], ...otherSeats(scene), ...arbiter])}
        </select>
        <input
          aria-label="Message"
          placeholder={to ? "Whisper…" : "Say something…"}
          autocomplete="off"
          maxLength={500}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Send
        </button>
      </div>
    </form>
  );
}
