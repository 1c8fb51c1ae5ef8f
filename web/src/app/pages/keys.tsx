// This browser's keys: seeing them, backing them up and restoring them.

import { backupText, restore } from "../client/backup";
import { hex } from "../client/bytes";
import { publicKeyOf } from "../client/joining";
import { ownPlayers, playerNamed } from "../client/storage";
import { ask, Button, Field, Form } from "../ui/forms";
import { Page } from "../ui/page";
import { download } from "../ui/share";
import { listed } from "../ui/text";
import { toast } from "../ui/toast";
import { NameField } from "./join";

export function KeysPage() {
  const held = ownPlayers();
  const restoreFile = async (_: unknown, data: FormData) => {
    const names = restore(await (data.get("file") as File).text());
    toast(`Restored ${listed(names) || "the backup"}.`);
  };
  return (
    <Page title="Keys" narrow>
      <h1>Your keys</h1>
      <p>
        A key is how games know you, and only this browser has it. If you clear the browser's data
        with no backup, you lose your seats.
      </p>
      <section class="card stack" aria-label="Keys">
        {held.map((player) => (
          <p key={player.key}>
            <b>
              <bdi>{player.name}</bdi>
            </b>{" "}
            <small>public key</small>
            <code class="key">{hex(publicKeyOf(player))}</code>
          </p>
        ))}
        {!held.length && <p>You get a key when you join your first game.</p>}
        <div class="row">
          <Button kind="primary" onClick={() => download("kifu-backup.json", [backupText()])}>
            Download a backup
          </Button>
          <Button
            onClick={() => ask("Make a key", <NameField />, (value) => playerNamed(value("name")))}
          >
            Make a key
          </Button>
        </div>
        <p class="aside">Keep the backup to yourself: whoever has it can play as you.</p>
      </section>
      <section class="card" aria-label="Restore">
        <Form submit="Restore" onSubmit={restoreFile}>
          <Field label="A backup's file">
            <input type="file" name="file" required />
          </Field>
        </Form>
      </section>
    </Page>
  );
}
