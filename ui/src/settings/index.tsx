export const SettingsPage: (props: object) => React.ReactNode = () => null;
export const ProfilePicker: (props: { folder: string; value: string | null; onChange: (profile: string | null) => void }) => React.ReactNode = () => null;
