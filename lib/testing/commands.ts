// Short ways to write the commands of a contract.

export const flag = (name, summary?, more = {}) => ({ name, type: "string", summary, ...more });
export const group = (path, summary?) => ({
  path,
  summary,
  params: [],
  complete: true,
  subcommandsComplete: true,
});
export function leaf(usage, summary, ...flags) {
  const [path, name] = usage.split(/ <|>/);
  const params = [...(name ? [{ name, position: 0, required: true }] : []), ...flags];
  return { path, summary, params, complete: true };
}
