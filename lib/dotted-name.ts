/** The innermost key of a nested parameter's name: `tags` in `exclude.tags`. */
export const leafOf = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
