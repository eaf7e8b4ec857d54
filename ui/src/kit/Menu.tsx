import { Ellipsis, type LucideIcon } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Button } from "./Button";
import { moveFocus } from "./focus";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

// The positioning code is large, and is not needed until a menu opens.
const MenuPopup = lazy(() => import("./MenuPopup"));

interface MenuProps {
  label: string;
  items: MenuItem[];
  icon?: LucideIcon;
  small?: boolean;
  /** These are shown in place of the icon. */
  children?: ReactNode;
}

/** Shows an icon button that opens a menu. */
export function Menu({ label, items, icon = Ellipsis, small, children }: MenuProps) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const close = () => {
    moveFocus(anchor);
    setAnchor(null);
  };
  return (
    <>
      <Button
        variant="quiet"
        className={children ? undefined : "icon-button"}
        icon={children ? undefined : icon}
        aria-label={label}
        title={label}
        small={small}
        aria-haspopup="menu"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {children}
      </Button>
      <Suspense>
        {anchor && <MenuPopup label={label} anchor={anchor} items={items} onClose={close} />}
      </Suspense>
    </>
  );
}
