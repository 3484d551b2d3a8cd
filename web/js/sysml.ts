// Highlighting of SysML v2 text. It only colours words: the real parser runs in a worker.

import { HighlightStyle, LanguageSupport, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const KEYWORDS = new Set(
  `about abstract accept action actor after alias all allocate allocation analysis and as assert assign assume at
  attribute bind binding by calc case comment concern connect connection constant constraint crosses decide def
  default defined dependency derived do doc else end entry enum event exhibit exit expose filter first flow for
  fork frame from hastype if implies import in include individual inout interface istype item join language library
  locale loop merge message meta metadata new nonunique not objective occurrence of or ordered out package parallel
  part perform port private protected public redefines ref references render rendering rep require requirement
  return satisfy send snapshot specializes stakeholder standard state subject subsets succession terminate then
  timeslice to transition until use variant variation verification verify via view viewpoint when while xor`.split(
    /\s+/,
  ),
);
const LITERALS = new Set(["true", "false", "null"]);

interface Context {
  inComment: boolean;
}

function token(stream: StringStream, context: Context): string | null {
  if (context.inComment || stream.match(/^\/?\/\*/)) {
    context.inComment = !stream.match(/^.*?\*\//);
    if (context.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
  if (stream.match(/^'(?:[^'\\]|\\.)*'?/)) return null;
  if (stream.match(/^\d+(?:\.\d+)?(?:e[+-]?\d+)?/i)) return "literal";
  if (stream.match(/^[@#][\p{L}_][\p{L}\p{N}_]*/u)) return "meta";
  if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) {
    const word = stream.current();
    return KEYWORDS.has(word) ? "keyword" : LITERALS.has(word) ? "literal" : null;
  }
  stream.next();
  return null;
}

const language = StreamLanguage.define<Context>({
  name: "sysml",
  startState: () => ({ inComment: false }),
  token,
  languageData: { commentTokens: { line: "//" } },
});

const classes = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: [tags.literal, tags.string], class: "code-literal" },
  { tag: tags.comment, class: "code-comment" },
]);

export const sysml = new LanguageSupport(language, syntaxHighlighting(classes));
