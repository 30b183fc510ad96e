import { useSyncExternalStore } from "react";

const never = () => (): void => {};

/** False on the server, and while the browser takes over what the server wrote. */
export const useInBrowser = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
