// Everything that takes thought runs here, so that the page never freezes.

import { expose } from "comlink";
import { Services } from "./services.js";

expose(new Services());
