export { ChooseBuiltIn } from "./ChooseBuiltIn";
