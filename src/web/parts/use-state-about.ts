import { useState } from "preact/hooks";

/** State that is about one `subject`, such as a form as it stands. Under any other it is undefined, so it is never stale. */
export function useStateAbout<T>(subject: unknown): [T | undefined, (value: T | undefined) => void] {
  const about = JSON.stringify(subject);
  const [state, setState] = useState<{ about: string; value: T | undefined }>();
  if (state && state.about !== about) state.value = undefined;
  return [state?.value, (value) => setState({ about, value })];
}
