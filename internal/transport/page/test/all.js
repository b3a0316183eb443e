// All the tests, in one process, so that the browser starts once.

import "./input.js";
import "./placement.js";
import "./doubts.js";
import "./staleness.js";
import "./results.js";
import "./change.js";
import "./upgrade.js";
import "./api.js";
import "./credentials.js";
