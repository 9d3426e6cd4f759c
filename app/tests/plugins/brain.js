// A Gomocup engine for Node.js. It keeps notes in the current folder, and opens as its book says.

const fs = require("fs");
require("crypto").randomBytes(1);

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  fs.appendFileSync("notes.txt", line);
  if (line.startsWith("START")) console.log("OK");
  else if (line === "BEGIN") console.log(fs.readFileSync("data/book.txt", "utf8"));
  else if (line === "END") process.exit();
  else if (!line.startsWith("INFO")) console.log("UNKNOWN");
});
