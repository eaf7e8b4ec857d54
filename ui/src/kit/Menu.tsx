import { Ellipsis, type LucideIcon } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { IconButton } from "./Button";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

// Positioning code is large, and not needed until a menu opens.
const MenuPopup = lazy(() => import("./MenuPopup"));

interface MenuProps {
  label: string;
  items: MenuItem[];
  icon?: LucideIcon;
  small?: boolean;
}

/** An icon button that opens a menu. */
export function Menu({ label, items, icon = Ellipsis, small }: MenuProps) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const close = () => {
    anchor?.focus();
    setAnchor(null);
  };
  return (
    <>
      <IconButton
        icon={icon}
        label={label}
        small={small}
        aria-haspopup="menu"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(event.currentTarget)}
      />
      <Suspense>
        {anchor && <MenuPopup label={label} anchor={anchor} items={items} onClose={close} />}
      </Suspense>
    </>
  );
}
