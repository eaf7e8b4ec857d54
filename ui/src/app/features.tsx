// The features that load only when they are first shown.

import { type ComponentType, lazy, Suspense } from "react";
import { AfterPaint, Boundary } from "../kit";

function later<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const Feature = lazy(async () => ({ default: await load() }));
  return function Later(props: Props) {
    return (
      <Boundary>
        <Suspense>
          <AfterPaint>
            <Feature {...props} />
          </AfterPaint>
        </Suspense>
      </Boundary>
    );
  };
}

export const Review = later(async () => (await import("../review")).Review);
export const EditDiff = later(async () => (await import("../changes")).EditDiff);
export const RemoveWorktree = later(async () => (await import("../changes")).RemoveWorktree);
export const WorktreeLosses = later(async () => (await import("../changes")).WorktreeLosses);
export const ChooseBuiltIn = later(async () => (await import("../classifier")).ChooseBuiltIn);
export const CheckGateway = later(async () => (await import("../doctor")).CheckGateway);
export const DoctorDialog = later(async () => (await import("../doctor")).DoctorDialog);
export const SearchPage = later(async () => (await import("../search")).SearchPage);
export const SettingsPage = later(async () => (await import("../settings")).SettingsPage);
export const ProfilePicker = later(async () => (await import("../settings")).ProfilePicker);
export const UsagePage = later(async () => (await import("../usage")).UsagePage);
export const SessionCost = later(async () => (await import("../usage")).SessionCost);
export const LinkStatus = later(async () => (await import("../link")).LinkStatus);
export const FolderDialog = later(async () => (await import("../link")).FolderDialog);
export const OtherMachine = later(async () => (await import("../link")).OtherMachine);
export const TerminalPane = later(async () => (await import("../terminal")).TerminalPane);
export const TakeBackDialog = later(async () => (await import("../controls")).TakeBackDialog);
export const PermissionsDialog = later(async () => (await import("../controls")).PermissionsDialog);
export const McpDialog = later(async () => (await import("../controls")).McpDialog);
