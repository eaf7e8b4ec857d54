export { ChooseBuiltIn } from "./ChooseBuiltIn";
export { ClassifierSettings } from "./ClassifierSettings";
