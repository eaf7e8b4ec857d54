import { Component, type ReactNode } from "react";
import { asProblem, type Problem } from "../backend";
import { ProblemView } from "./Callout";

interface Props {
  fallback?: ReactNode;
  /** For a part with no place of its own, such as a dialog: nothing is drawn, and this is called. */
  onError?: (problem: Problem) => void;
  children: ReactNode;
}

/** Keeps what cannot be drawn from taking the window with it. */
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
