import { lazyFeature } from "../kit";

export const CheckGateway = lazyFeature(async () => (await import("./index")).CheckGateway);
export const DoctorDialog = lazyFeature(async () => (await import("./index")).DoctorDialog);
