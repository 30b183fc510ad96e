import { SymbolFlags, TypeFlags } from "typescript/sync";

const membersOf = (type) => (type.isUnionType() ? type.getTypes() : [type]);
const isNothing = (type) => type.flags & (TypeFlags.Null | TypeFlags.Undefined);
export const isDb = (type) => Boolean(type?.getProperty("prisma"));

/** Source text for a value of a type. Where there is a choice, `probe.pick` takes each in turn. */
export function sampleOf(checker, type, depth = 2) {
  if (type.isUnionType()) {
    const members = membersOf(type).toSorted((a, b) => isNothing(a) - isNothing(b));
    return `probe.pick([${members.map((member) => sampleOf(checker, member, depth))}])`;
  }
  if (type.isLiteralType()) return JSON.stringify(type.value);
  if (type.flags & TypeFlags.String) return '"x"';
  if (type.flags & TypeFlags.Number) return "1";
  if (isNothing(type)) return "null";
  if (checker.isArrayLikeType(type)) return "[]";
  if (isDb(type)) return "probe.db";
  const name = type.getSymbol()?.name;
  if (["Map", "Set", "Date"].includes(name)) return `new ${name}()`;
  const fields = (depth > 0 ? type.getProperties() : []).map(
    (field) =>
      `${JSON.stringify(field.name)}: ${sampleOf(checker, checker.getTypeOfSymbol(field), depth - 1)}`,
  );
  return `({${fields}})`;
}

function kindsOf(checker, type, inList = false) {
  return membersOf(type).flatMap((member) => {
    if (member.flags & (TypeFlags.Any | TypeFlags.Unknown)) return "anything";
    if (isNothing(member)) return member.flags & TypeFlags.Null ? "null" : [];
    if (member.flags & TypeFlags.StringLike) return "string";
    if (member.flags & TypeFlags.NumberLike) return "number";
    if (member.flags & TypeFlags.BooleanLike) return "boolean";
    if (inList || !checker.isArrayType(member))
      return member.getSymbol()?.name === "Date" ? "Date" : "object";
    return kindsOf(checker, checker.getTypeArguments(member)[0], true).map((kind) => `${kind}[]`);
  });
}

/** What the code takes a call's rows to be: for each field, the kinds of value that it allows. */
export function fieldsOf(checker, call) {
  const result = checker.getAwaitedType(checker.getTypeAtLocation(call));
  const list = result.getProperty("rows") ? checker.getTypeOfSymbol(result.getProperty("rows")) : result;
  if (!checker.isArrayType(list)) return [];
  return checker
    .getTypeArguments(list)[0]
    .getProperties()
    .map((field) => ({
      name: field.name,
      optional: Boolean(field.flags & SymbolFlags.Optional),
      kinds: kindsOf(checker, checker.getTypeOfSymbol(field)),
    }));
}
