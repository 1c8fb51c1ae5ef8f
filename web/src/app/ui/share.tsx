// Handing things over: a link with its QR code, and a file.

import { encode } from "uqr";
import { Icon } from "../../board";
import { linkTo } from "../client/invitations";
import { Button, openSheet } from "./forms";
import { toast } from "./toast";

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join("")} />
    </svg>
  );
}

export function CopyBox({ label, text }: { label: string; text: string }) {
  const copy = async ({ currentTarget }: { currentTarget: HTMLButtonElement }) => {
    currentTarget.parentElement?.querySelector("input")?.select();
    // Browsers give the clipboard's own API only to HTTPS and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    currentTarget.textContent = "Copied";
  };
  return (
    <div class="row nowrap">
      <input readOnly value={text} aria-label={label} onFocus={(e) => e.currentTarget.select()} />
      <button
        type="button"
        class="button primary"
        onClick={(event) => copy(event).catch(() => toast("Copy the selected text by hand."))}
      >
        Copy
      </button>
    </div>
  );
}

/** Shows the link to a place in the app, such as an invitation. */
export function openLink(title: string, about: string, place: string) {
  const link = linkTo(place);
  openSheet(title, [
    <p key="about">{about}</p>,
    <QrCode key="code" text={link} />,
    <CopyBox key="link" label="Link" text={link} />,
  ]);
}

export function InviteButton({ invitation, to }: { invitation: string; to: string }) {
  const about = "Send this link to one person. Whoever opens it first takes the place.";
  return (
    <Button onClick={() => openLink(`Invite ${to}`, about, invitation)}>
      <Icon name="link" /> Invite<span class="visually-hidden"> {to}</span>
    </Button>
  );
}

export function download(name: string, parts: (string | Uint8Array)[]) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts as BlobPart[]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
