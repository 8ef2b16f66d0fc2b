// Asks the WebAssembly build every released kind of question, and holds it to the native answers.
//
// Usage: node wasm.mjs MODULE.wasm ODDS QUESTIONS.txt

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { argv } from "node:process";

const [modulePath, native, questionsPath] = argv.slice(2);
// No imports are given, so a module that needs anything of its host fails here.
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath), {});
const { send, answer, receive } = instance.exports;

function inWasm(args, inJson) {
  for (const byte of Buffer.from(args.map((arg) => `${arg}\0`).join(""))) send(byte);
  return Buffer.from(Array.from({ length: answer(inJson) }, () => receive())).toString();
}

// The snapshot has three lines for each question, and the first is its arguments.
const lines = readFileSync(questionsPath, "utf8").split("\n");
const questions = lines
  .filter((line) => line && !line.startsWith("#"))
  .filter((line, index) => index % 3 === 0 && !line.startsWith("completions"));
assert.ok(questions.length > 60);

function compare(question, inJson) {
  const args = question.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  const format = inJson ? "json" : "markdown";
  const expected = execFileSync(native, [...args, "--format", format, "--lang", "ja"]).toString();
  assert.equal(inWasm(args, inJson), expected, `odds ${question}`);
}

for (const question of questions) compare(question, true);
compare("jpc ranking", false);
console.log(`${questions.length} questions have the same JSON in WebAssembly`);
