import { Component, type ReactNode } from "react";
import { asProblem, type Problem } from "../backend";
import { ProblemView } from "./Callout";

interface Props {
  fallback?: ReactNode;
  /** With this, an error draws nothing and is passed on. It suits a part with no place of its own, such as a dialog. */
  onError?: (problem: Problem) => void;
  children: ReactNode;
}

/** Keeps an error in rendering its children from blanking the whole window. */
export class ErrorBoundary extends Component<Props> {
  state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: asProblem(error) };
  }

  componentDidCatch(error: unknown) {
    this.props.onError?.(asProblem(error));
  }

  render() {
    const { problem } = this.state;
    if (!problem) return this.props.children;
    if (this.props.onError) return null;
    return (
      this.props.fallback ?? (
        <ProblemView problem={problem} onRetry={() => this.setState({ problem: undefined })} />
      )
    );
  }
}
