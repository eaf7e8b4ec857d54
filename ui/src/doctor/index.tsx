export const CheckGateway: (props: { session?: string; profile?: string }) => React.ReactNode = () => null;
export const DoctorDialog: (props: object) => React.ReactNode = () => null;
