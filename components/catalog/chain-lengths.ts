/** By `?retries=`, in the order that they are shown. */
export const CHAIN_LENGTHS = [
  { value: "1", label: "Fixed by the next try" },
  { value: "2", label: "Fixed after 2 calls" },
  { value: "3", label: "Fixed after 3 calls" },
  { value: "4", label: "Fixed after 4 calls" },
  { value: "5", label: "Fixed after 5 or more" },
  { value: "0", label: "No fix found" },
];
