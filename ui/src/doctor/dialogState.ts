import { create } from "zustand";
import type { DoctorTarget } from "../backend";

/** This holds the session or profile that the doctor's dialog is open for. */
export const useDoctorTarget = create<{ target: DoctorTarget | null }>(() => ({ target: null }));

export const showDoctor = (target: DoctorTarget | null) => useDoctorTarget.setState({ target });
