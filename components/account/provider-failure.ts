/** Words for the `?error=` with which a sign-in comes back from the provider. The URL's own text is never shown. */
export function providerFailure(code: string | null, invited?: string): string {
  if (!code) return "";
  if (code === "signup_disabled") {
    return invited
      ? `This invitation is for ${invited}, but the provider knows you by another address.`
      : "That account is not in the team. Open your invitation link, or ask an admin for one.";
  }
  if (code === "account_not_linked")
    return "The provider has not verified your email address; use your password.";
  return "Signing in through the provider did not work. Try again.";
}
