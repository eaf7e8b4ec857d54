import { Component, type ReactNode } from "react";
import { asProblem, type Problem } from "../backend";
import { ProblemView } from "./Callout";

/** Keeps what cannot be drawn from taking the window with it. */
export class Boundary extends Component<{ fallback?: ReactNode; children: ReactNode }> {
  state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: asProblem(error) };
  }

  render() {
    const { problem } = this.state;
    if (!problem) return this.props.children;
    return (
      this.props.fallback ?? (
        <ProblemView problem={problem} onRetry={() => this.setState({ problem: undefined })} />
      )
    );
  }
}
