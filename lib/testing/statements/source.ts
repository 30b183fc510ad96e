import { SyntaxKind } from "typescript/ast";

const is = (node, ...kinds) => kinds.some((kind) => node?.kind === SyntaxKind[kind]);
const isFunction = (node) => is(node, "FunctionDeclaration", "ArrowFunction", "MethodDeclaration");
const isTemplate = (node) => is(node, "TaggedTemplateExpression") && node.tag.text === "sql";
const contains = (outer, inner) => outer.pos <= inner.pos && inner.end <= outer.end;
export const isCall = (node) => is(node, "CallExpression");
export const nameOf = (fn) => (fn.name ?? fn.parent.name)?.text;

function descendants(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void descendants(child, found));
  return found;
}

function closest(node, test) {
  return node.parent && (test(node.parent) ? node.parent : closest(node.parent, test));
}

export const genericAround = (node) => closest(node, (each) => isFunction(each) && each.typeParameters);

/**
 * One source file, edited so that an expression deep in a function can be run alone. A statement's values become
 * 0, since only its text matters, and `condition && sql…` holds whenever `probe.everything` does.
 */
export class Source {
  edits = [];
  thunks = [];

  constructor(file, checker) {
    this.file = file;
    this.nodes = descendants(file);
    const holes = this.nodes
      .filter(isTemplate)
      .flatMap(({ template }) => [...(template.templateSpans ?? [])].map((span) => span.expression));
    const types = holes.length > 0 ? checker.getTypeAtLocation(holes) : [];
    this.values = holes.filter((_, at) => !/\bSql\b/.test(checker.typeToString(types[at])));
    for (const value of this.values) this.edits.push([value.pos, value.end, "0"]);
    for (const { left, operatorToken, right } of this.nodes.filter((node) => is(node, "BinaryExpression"))) {
      if (is(operatorToken, "AmpersandAmpersandToken") && isTemplate(right))
        this.edits.push([left.pos, left.pos, " (probe.everything ||"], [left.end, left.end, ")"]);
    }
    this.edits.sort((a, b) => b[0] - a[0]);
  }

  textOf({ pos, end }) {
    let text = this.file.text.slice(pos, end);
    for (const [from, to, put] of this.edits) {
      if (from >= pos && to <= end) text = text.slice(0, from - pos) + put + text.slice(to - pos);
    }
    return text;
  }

  placeOf(node) {
    return `${this.file.fileName}:${this.file.text.slice(0, node.getStart()).split("\n").length}`;
  }

  /** The parameters and variables of the functions around `node` that it reads. */
  localsOf(node) {
    const scopeOf = (declared) =>
      closest(declared, (each) => isFunction(each) || is(each, "Block", "ForOfStatement", "ForStatement"));
    const names = descendants(node).filter(
      (each) =>
        is(each, "Identifier") &&
        (each.parent.name !== each || is(each.parent, "ShorthandPropertyAssignment")) &&
        !this.values.some((value) => contains(value, each)),
    );
    return names.flatMap((name) => {
      const declared = this.nodes
        .filter((each) => is(each, "Parameter", "VariableDeclaration", "BindingElement"))
        .filter((each) => each.name?.text === name.text && scopeOf(each) && contains(scopeOf(each), name))
        .sort((a, b) => scopeOf(b).pos - scopeOf(a).pos)[0];
      return declared && !contains(node, declared) ? [declared] : [];
    });
  }
}

/** The parameter that declares a variable, by itself or as one of its fields. */
export const parameterOf = (declared) =>
  [declared, is(declared, "BindingElement") && declared.parent.parent].find((node) => is(node, "Parameter"));

/** What a variable is set to, where that can be had without waiting for anything. */
export function initializerOf(declared) {
  const { initializer } = is(declared, "VariableDeclaration") ? declared : {};
  const waits = initializer && descendants(initializer).some((node) => is(node, "AwaitExpression"));
  return waits ? undefined : initializer;
}
