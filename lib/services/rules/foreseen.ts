/** Begins the `proposalKey` of a foreseen rule, which stays with it through edits, undos and backups. */
export const FORESEEN_KEY = "foreseen:";

export const isForeseen = ({ proposalKey }: { proposalKey?: string | null }): boolean =>
  proposalKey?.startsWith(FORESEEN_KEY) === true;
