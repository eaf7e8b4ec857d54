import { create } from "zustand";
import type { DoctorTarget } from "../backend";

/** What the dialog is open for. */
export const useTarget = create<{ target: DoctorTarget | null }>(() => ({ target: null }));

export const showDoctor = (target: DoctorTarget | null) => useTarget.setState({ target });
