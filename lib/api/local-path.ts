/** Where to go after sign-in. Anything that could lead to another site becomes the first page. */
export function localPath(wanted: string | null | undefined): string {
  return wanted && /^\/(?![/\\])[!-~]*$/.test(wanted) ? wanted : "/";
}
