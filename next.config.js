/** @type {import("next").NextConfig} */
export default {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  // Twenty megabytes for one platform, and no page resizes an image.
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**"] },
  images: { unoptimized: true },
  poweredByHeader: false,
  agentRules: false,
  // `npm test` runs the type checker on all source; doing it again would slow every install.
  typescript: { ignoreBuildErrors: true },
};
