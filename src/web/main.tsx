import { render } from "preact";
import { App } from "./app.js";
import { Controller } from "./state/controller.js";

const root = document.getElementById("app") as HTMLElement;
const controller: Controller = new Controller(() => render(<App controller={controller} />, root));
controller.restore();
