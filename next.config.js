/** @type {import("next").NextConfig} */
export default {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  // Twenty megabytes for one platform, and no page resizes an image.
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**"] },
  // The build reads them for the third-party notices, and leaves them out of the package.
  productionBrowserSourceMaps: true,
  images: { unoptimized: true },
  poweredByHeader: false,
  agentRules: false,
  // Otherwise a refresh or a link that finds no connection loads the document anew, and what was typed is lost.
  experimental: { useOffline: true },
};
