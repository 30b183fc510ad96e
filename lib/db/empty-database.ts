import { packagePath } from "../package-root.ts";

/** A freshly initialised PGlite directory, made by the build: unpacking it is four times quicker than `initdb`. */
export const emptyDatabasePath = (): string => packagePath("dist", "empty-database.tar.gz");
