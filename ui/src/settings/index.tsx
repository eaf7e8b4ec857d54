import { lazy, Suspense } from "react";

export { ProfilePicker } from "./ProfilePicker";

const Page = lazy(() => import("./Page"));

export function SettingsPage() {
  return (
    <Suspense>
      <Page />
    </Suspense>
  );
}
