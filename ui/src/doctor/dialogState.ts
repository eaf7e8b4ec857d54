import { create } from "zustand";
import type { DoctorTarget } from "../backend";

/** What the dialog is open for. */
export const useDoctorTarget = create<{ target: DoctorTarget | null }>(() => ({ target: null }));

export const showDoctor = (target: DoctorTarget | null) => useDoctorTarget.setState({ target });
