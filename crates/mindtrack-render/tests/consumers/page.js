// One browser serves all the tests of the page.

import "./page/map.js";
import "./page/reading.js";
import "./page/search.js";
import "./page/devices.js";
import "./page/safety.js";
