export const SearchPage: (props: object) => React.ReactNode = () => null;
