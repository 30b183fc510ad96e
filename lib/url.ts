export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);
