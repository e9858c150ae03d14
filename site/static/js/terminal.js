// The page on playing in a terminal needs only what every page does.

import { startMasthead } from "./masthead.js";

startMasthead();
