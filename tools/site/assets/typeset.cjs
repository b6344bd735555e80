// Reads [[TeX, is it a display formula], ...] and writes the HTML of each. A bad one is an error.
const katex = require(`${process.argv[2]}/dist/katex.js`);
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
const html = formulas.map(([source, displayMode]) => katex.renderToString(source, { displayMode, strict: false }));
process.stdout.write(JSON.stringify(html));
