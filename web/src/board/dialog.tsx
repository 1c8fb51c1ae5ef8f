// A modal sheet that anything can open.

import { type ComponentChild, render } from "preact";
import { Icon } from "./icons";

/** Shows something until it is closed, by its button, by Escape or by a touch outside it. */
export function openDialog(label: string, content: ComponentChild) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "kb-dialog";
  dialog.setAttribute("aria-label", label);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    render(null, dialog);
    dialog.remove();
  });
  render(
    <div>
      <button type="button" class="kb-close" aria-label="Close" onClick={() => dialog.close()}>
        <Icon name="close" />
      </button>
      {content}
    </div>,
    dialog,
  );
  dialog.showModal();
}
