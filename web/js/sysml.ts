// Highlighting and indenting of SysML v2 text. They only look at words: the real parser runs in a worker.

import { HighlightStyle, StreamLanguage, indentService, syntaxHighlighting } from "@codemirror/language";
import type { IndentContext, StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const words = (text: string) => new Set(text.split(/\s+/));

const SYSML = words(
  `about abstract accept action actor after alias all allocate allocation analysis and as assert assign assume at
  attribute bind binding by calc case comment concern connect connection constant constraint crosses decide def
  default defined dependency derived do doc else end entry enum event exhibit exit expose filter first flow for
  fork frame from hastype if implies import in include individual inout interface istype item join language library
  locale loop merge message meta metadata new nonunique not objective occurrence of or ordered out package parallel
  part perform port private protected public redefines ref references render rendering rep require requirement
  return satisfy send snapshot specializes stakeholder standard state subject subsets succession terminate then
  timeslice to transition until use variant variation verification verify via view viewpoint when while xor`,
);
const KERML = words(
  `about abstract alias all and as assoc behavior binding bool by chains class classifier comment composite conjugate
  conjugates conjugation connector const crosses datatype default dependency derived differences disjoining disjoint
  doc else end expr feature featured featuring filter first flow for from function hastype if implies import in inout
  interaction intersects inv inverse inverting istype language library locale member meta metaclass metadata
  multiplicity namespace new nonunique not of or ordered out package portion predicate private protected public
  redefines redefinition references rep return specialization specializes standard step struct subclassifier subset
  subsets subtype succession then to type typed typing unions var xor`,
);
const LITERALS = words("true false null");

interface Context {
  inComment: boolean;
  /** The last word was `def` or `package`. */
  isDefining: boolean;
}

function token(keywords: Set<string>, stream: StringStream, context: Context): string | null {
  if (!context.inComment && stream.eatSpace()) return null;
  const name = context.isDefining ? "className" : null;
  context.isDefining = false;
  if (context.inComment || stream.match(/^\/?\/\*/)) {
    context.inComment = !stream.match(/^.*?\*\//);
    if (context.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
  if (stream.match(/^'(?:[^'\\]|\\.)*'?/)) return name;
  if (stream.match(/^\d+(?:\.\d+)?(?:e[+-]?\d+)?/i)) return "literal";
  if (stream.match(/^[@#][\p{L}_][\p{L}\p{N}_]*/u)) return "meta";
  if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) {
    const word = stream.current();
    context.isDefining = word === "def" || word === "package";
    return keywords.has(word) ? "keyword" : LITERALS.has(word) ? "literal" : name;
  }
  stream.next();
  return null;
}

function language(keywords: Set<string>): Extension {
  return StreamLanguage.define<Context>({
    startState: () => ({ inComment: false, isDefining: false }),
    token: (stream, context) => token(keywords, stream, context),
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
  });
}

/** As far in as the last line with text, and a step more after a `{`, or less before a `}`. */
function indent(context: IndentContext, at: number): number {
  let line = context.lineAt(at, -1);
  // Unless a break is being made here, this is the line to indent, and the one before it counts.
  let isPassed = context.simulatedBreak !== at;
  while ((isPassed || !line.text.trim()) && line.from > 0) [line, isPassed] = [context.lineAt(line.from - 1, -1), false];
  if (isPassed) return 0;
  const steps = Number(/\{\s*(\/\/.*)?$/.test(line.text)) - Number(/^\s*\}/.test(context.textAfterPos(at)));
  return Math.max(context.lineIndent(line.from, -1) + steps * context.unit, 0);
}

const classes = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: [tags.literal, tags.string], class: "code-literal" },
  { tag: tags.className, class: "code-definition" },
  { tag: tags.comment, class: "code-comment" },
]);

const [sysml, kerml] = [SYSML, KERML].map(language);

export function highlighting(fileName: string): Extension {
  return [/\.kerml$/i.test(fileName) ? kerml : sysml, indentService.of(indent), syntaxHighlighting(classes)];
}
