// Following who can sign for each seat, and checking each change of that (D-25, D-27 to D-29).

import { create, isMessage as is, type Message } from "@bufbuild/protobuf";
import { Actor, type Header, type Setup } from "../../gen/kifu/v1/record_pb";
import * as seating from "../../gen/kifu/v1/seating_pb";
import { hex, sameBytes } from "../client/bytes";
import { acceptanceBytes, isWeakKey, signedBy } from "../client/proofs";
import { FalseStep, NO_SEAT, nameOf, type OpenedStep, sameMessage, sameMessages } from "./steps";

const CHANGES = ["SeatVacated", "SeatInvited", "KeyAdded", "SeatTakenOver", "Ejected"];

/** A seat's player or the arbiter, as known from the steps so far. */
export class Member {
  readonly keys: Uint8Array[];
  readonly isGuest: boolean;
  readonly isPerson: boolean;
  /** The idempotency keys of its signed commands. */
  readonly used = new Set<string>();
  resigned = false;
  ejected = false;
  nominee: seating.Player | undefined;

  constructor(
    readonly player: seating.Player,
    public bot = false,
  ) {
    this.keys = [player.key];
    this.isGuest = isWeakKey(player.key);
    this.isPerson = !bot;
  }
}

/** The members by seat. Each step goes to `before` its signature check, and then to `after`. */
export class Members {
  readonly bySeat = new Map<number, Member>();
  /** By seat, the last step at which it lost a player. */
  readonly changedHands = new Map<number, number>();
  private readonly invitations = new Map<number, seating.InviteToSeat>();
  /** By key. A barred one has NO_SEAT. */
  private readonly formerSeats = new Map<string, number[]>();
  private readonly shown = new Set<number>();
  private readonly withheld = new Set<number>();
  private due: Message[] = [];

  constructor(
    private readonly gameId: string,
    private readonly setup: Setup,
  ) {}

  at(seat: number): Member {
    const member = this.bySeat.get(seat);
    if (!member) throw new FalseStep("names a seat that nobody holds");
    return member;
  }

  /** Admits the key that a step brings in, since that key signs the step. */
  before({ header, action }: OpenedStep) {
    this.due = [];
    if (is(action, seating.AddKeySchema) || is(action, seating.TakeOverSchema)) {
      this.useInvitation(header, action);
    } else if (header.by === Actor.SEAT && this.bySeat.get(header.seat)?.ejected) {
      throw new FalseStep("was taken by a player who had been ejected");
    }
  }

  /** Carries out the step's action, and holds its facts to what that action gives. */
  after({ header, action, publicFacts }: OpenedStep) {
    const { by, seat } = header;
    if (is(action, seating.ShowShareSchema)) this.shown.add(seat);
    if (is(action, seating.WithholdShareSchema)) this.withheld.add(seat);
    if (is(action, seating.LeaveSchema) && by === Actor.SEAT) this.vacate(header, seat, false);
    if (is(action, seating.RemovePlayerSchema) && by === Actor.HOST) {
      this.vacate(header, action.seat, true);
    }
    if (is(action, seating.VoteSchema) && action.motion === seating.Motion.ARBITER) {
      if (by === Actor.SEAT) this.vote(seat, action.decline ? undefined : action.nominee);
    }
    if (is(action, seating.InviteToSeatSchema)) this.invite(header, action);
    if (is(action, seating.TakeOverSchema)) {
      this.changedHands.set(seat, header.number);
      this.at(seat).used.clear();
    }
    if (is(action, seating.EjectSchema) && by === Actor.ARBITER) this.eject(header, action);
    const told = publicFacts.filter((fact) => CHANGES.includes(nameOf(fact)));
    const isTooOld = this.due.length > 0 && (this.setup.sharedVersion ?? 1) < 2;
    if (isTooOld || !sameMessages(told, this.due)) {
      throw new FalseStep("changes a seat's player or keys without the right to");
    }
  }

  /** Fails an arbiter who joins after the start, unless every person has agreed to it. */
  checkArbiter(arbiter: seating.Player) {
    const people = [...this.bySeat.values()].filter((member) => member.isPerson);
    const isAgreed = people.length > 0 && people.every((it) => sameMessage(it.nominee, arbiter));
    if (this.hasStarted() && !isAgreed) {
      throw new FalseStep("brings in an arbiter late, without the consent of all seats");
    }
  }

  private hasStarted(): boolean {
    const seated = [...this.bySeat].filter(([seat]) => seat !== NO_SEAT);
    const owesShare = ([seat, { player }]: [number, Member]) =>
      player.shareCommitment.length > 0 && !this.shown.has(seat) && !this.withheld.has(seat);
    return seated.length === this.setup.seats && !seated.some(owesShare);
  }

  private vote(seat: number, nominee: seating.Player | undefined) {
    for (const member of this.bySeat.values()) {
      if (!sameMessage(member.nominee, nominee)) member.nominee = undefined;
    }
    this.at(seat).nominee = nominee;
  }

  private vacate(header: Header, seat: number, removed: boolean) {
    if (seat === NO_SEAT || this.shown.size || this.hasStarted()) {
      throw new FalseStep("frees a seat after the table was fixed");
    }
    const { player } = this.depart(seat, removed);
    this.bySeat.delete(seat);
    this.changedHands.set(seat, header.number);
    this.withheld.clear();
    this.due.push(create(seating.SeatVacatedSchema, { seat, player, removed }));
  }

  private eject(header: Header, ejection: seating.Eject) {
    const { seat, reason } = ejection;
    const member = this.depart(seat, true);
    const bot = member.resigned ? "" : ejection.bot;
    Object.assign(member, { ejected: true, bot: bot !== "", resigned: !bot });
    this.changedHands.set(seat, header.number);
    this.due.push(create(seating.EjectedSchema, { seat, player: member.player, reason, bot }));
  }

  private depart(seat: number, isBarred: boolean): Member {
    const member = this.at(seat);
    for (const key of member.keys.map(hex)) {
      this.formerSeats.set(key, [...(this.formerSeats.get(key) ?? []), isBarred ? NO_SEAT : seat]);
    }
    this.invitations.delete(seat);
    return member;
  }

  private invite(header: Header, invitation: seating.InviteToSeat) {
    const { seat, key, takeover } = invitation;
    const byArbiter = header.by === Actor.ARBITER;
    const isOwn = header.by === Actor.SEAT && header.seat === seat;
    if (!((isOwn || byArbiter) && seat >= 0 && this.at(header.seat).player.key.length)) {
      throw new FalseStep(
        `invites to seat ${seat} without its player's signature or the arbiter's`,
      );
    }
    this.invitations.set(seat, invitation);
    this.due.push(create(seating.SeatInvitedSchema, { seat, key, takeover, byArbiter }));
  }

  private useInvitation({ by, seat }: Header, action: seating.AddKey | seating.TakeOver) {
    const { key, proof } = action;
    const name = is(action, seating.TakeOverSchema) ? action.name : undefined;
    const invitation = this.invitations.get(seat);
    this.invitations.delete(seat);
    const isInvited =
      invitation?.takeover === (name !== undefined) &&
      signedBy(invitation.key, proof, acceptanceBytes(this.gameId, seat, key, name));
    if (by !== Actor.SEAT || isWeakKey(key) || !isInvited) {
      throw new FalseStep(
        `gives seat ${seat} a key that neither its player nor the arbiter invited`,
      );
    }
    const present = [...this.bySeat.values()].flatMap((member) => member.keys);
    const wasElsewhere = this.formerSeats.get(hex(key))?.some((former) => former !== seat);
    if (wasElsewhere || present.some((each) => sameBytes(each, key))) {
      throw new FalseStep(`gives seat ${seat} a key that has had another place`);
    }
    if (name === undefined) {
      this.at(seat).keys.push(key);
      this.due.push(create(seating.KeyAddedSchema, { seat, key }));
      return;
    }
    if (!this.hasStarted() || this.at(seat).resigned) {
      throw new FalseStep(`takes over seat ${seat}, which was not in play`);
    }
    const former = this.depart(seat, false).player;
    const player = create(seating.PlayerSchema, { name, key });
    this.bySeat.set(seat, new Member(player));
    this.due.push(create(seating.SeatTakenOverSchema, { seat, player, former }));
  }
}
