// The app's entry point.

import { render } from "preact";
import { api } from "./api";
import "./app.css";

api.listGames({}).then(({ games }) => {
  render(
    <main>
      {games.map((game) => (
        <p key={game.name}>{game.title}</p>
      ))}
    </main>,
    document.body,
  );
});
