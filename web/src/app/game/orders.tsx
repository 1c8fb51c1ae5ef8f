// Standing orders and queued moves, which the server plays for a seat that is away.

import { useState } from "preact/hooks";
import type { ListOrdersResponse } from "../../gen/kifu/v1/service_pb";
import { extended } from "../client/commands";
import { Button, Field, Form, openSheet, optionsOf, SelectField } from "../ui/forms";
import { capital } from "../ui/text";
import type { Seated } from "./context";

export function Orders({ scene }: { scene: Seated }) {
  const { seat, view, game } = scene;
  const add = async () => {
    const choices = await game.api.listOrders({ gameId: game.gameId });
    openSheet("Leave an order", <OrderForm scene={scene} choices={choices} />);
  };
  return (
    <section class="stack" aria-label="Orders">
      <h3>While you are away</h3>
      {view.orders.map(({ id, text, queued, cancel }) => (
        <div key={id} class="row nowrap spread">
          <p>
            <span class="tag">{queued ? "once" : "standing"}</span> {text}
          </p>
          <Button kind="small" onClick={() => cancel && seat.act(cancel)}>
            Cancel
          </Button>
        </div>
      ))}
      <div class="row">
        <Button onClick={add}>Leave an order or queue a move</Button>
      </div>
    </section>
  );
}

function OrderForm({ scene, choices }: { scene: Seated; choices: ListOrdersResponse }) {
  const groups = [
    { title: "Standing orders", orders: choices.orders },
    ...choices.queues.map(({ kind, moves }) => ({ title: `Once: ${kind}`, orders: moves })),
  ];
  const all = groups.flatMap(({ orders }) => orders);
  const [place, setPlace] = useState(0);
  const order = all[place];
  if (!order?.action) return <p>There is no order to give now.</p>;
  const { action } = order;
  const conditions = choices.conditions.map(({ label }, at) => [at, capital(label)] as const);
  const give = (_: unknown, data: FormData) => {
    const chosen = [...new Set(data.getAll("if"))];
    const parts = chosen.flatMap((at) => choices.conditions[Number(at)] ?? []);
    return scene.seat.act(extended(action, parts));
  };
  return (
    <Form submit="Give the order" onSubmit={give}>
      <p>The server plays it for you, and no rival sees it beforehand.</p>
      <Field label="Order" help={order.text}>
        <select value={place} onChange={(event) => setPlace(Number(event.currentTarget.value))}>
          {groups.map(({ title, orders }) => (
            <optgroup key={title} label={title}>
              {optionsOf(orders.map((each) => [all.indexOf(each), each.label]))}
            </optgroup>
          ))}
        </select>
      </Field>
      {order.takesConditions &&
        ["Only if", "And if"].map((label) => (
          <SelectField
            key={label}
            label={label}
            name="if"
            options={[[-1, "Always"], ...conditions]}
          />
        ))}
    </Form>
  );
}
