
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);

CREATE TABLE public.batches (
    project_id text NOT NULL,
    batch_id text NOT NULL,
    revision bigint NOT NULL
);

CREATE TABLE public.projects (
    id text NOT NULL,
    name text NOT NULL,
    revision bigint NOT NULL,
    modified_us bigint NOT NULL,
    document text NOT NULL
);

CREATE TABLE public.seeds (
    example_id text NOT NULL,
    project_id text NOT NULL
);

INSERT INTO public._sqlx_migrations VALUES (1, 'projects', '2026-12-25 20:31:43.846687+00', true, '\x3e745bd879634d33ce47fbbfd31a7190890a6d4439a25be4eb8ec3df78601049872cc5593cf3d776ac8b4e898545f6cd', 24032343);
INSERT INTO public._sqlx_migrations VALUES (2, 'seeds', '2026-12-25 20:31:43.87479+00', true, '\x6fd0301792537120b58c60cfcff14a363898fa6a25ce3dc1f2252d3f06211385d3eed254bad5b0a16f67134706cf8bed', 12015220);

INSERT INTO public.batches VALUES ('f1b72eb4224f6b98', 'released', 2);

INSERT INTO public.projects VALUES ('f1b72eb4224f6b98', 'Grüße, "Rob''s" game', 2, 1798230705015259, '{
  "format": 1,
  "id": "f1b72eb4224f6b98",
  "revision": 2,
  "name": "Grüße, \"Rob''s\" game",
  "settings": {
    "startScene": "cy4axpa4y3"
  },
  "assets": [
    {
      "id": "cy4axpa4y3",
      "name": "Main",
      "type": "scene",
      "properties": {},
      "objects": [
        {
          "id": "rs781err6a",
          "assetId": "p0xkp0xrb8",
          "name": "Camera",
          "position": {
            "x": 0,
            "y": 0,
            "z": 0
          },
          "overrides": {}
        },
        {
          "id": "apbyg9xpnw",
          "assetId": "3chwhfneg7",
          "name": "Floor",
          "position": {
            "x": 0,
            "y": 156,
            "z": 0
          },
          "overrides": {}
        },
        {
          "id": "5xc772wy60",
          "assetId": "2m6wsvadxt",
          "name": "Floor collider",
          "position": {
            "x": 0,
            "y": 0,
            "z": 0
          },
          "parentId": "apbyg9xpnw",
          "overrides": {}
        },
        {
          "id": "nec2vspjkf",
          "assetId": "vp3xk7ths3",
          "name": "Hero",
          "position": {
            "x": 0,
            "y": -96,
            "z": 0
          },
          "overrides": {}
        },
        {
          "id": "smxn65t7ff",
          "assetId": "mahdnaj4pc",
          "name": "Hero collider",
          "position": {
            "x": 0,
            "y": 0,
            "z": 0
          },
          "parentId": "nec2vspjkf",
          "overrides": {}
        },
        {
          "id": "wvt2ztnav8",
          "assetId": "9vza9775bb",
          "name": "Hero body",
          "position": {
            "x": 0,
            "y": 0,
            "z": 0
          },
          "parentId": "nec2vspjkf",
          "overrides": {}
        },
        {
          "id": "br5khsbvpr",
          "assetId": "bhf7d71g16",
          "name": "Walk",
          "position": {
            "x": 0,
            "y": 0,
            "z": 0
          },
          "parentId": "nec2vspjkf",
          "overrides": {}
        }
      ]
    },
    {
      "id": "p0xkp0xrb8",
      "name": "Camera",
      "type": "camera",
      "properties": {}
    },
    {
      "id": "3chwhfneg7",
      "name": "Floor",
      "type": "sprite",
      "properties": {
        "color": 4165483,
        "height": 48,
        "width": 640
      }
    },
    {
      "id": "2m6wsvadxt",
      "name": "Floor collider",
      "type": "collider",
      "properties": {
        "height": 48,
        "width": 640
      }
    },
    {
      "id": "gxvz8ng3wg",
      "name": "Hero picture",
      "type": "texture",
      "properties": {
        "file": "47879f026198a669020ee567044f95843b3c47e4b8d1e3963f3bbcaf3d79057f.png",
        "filter": "nearest",
        "height": 16,
        "width": 16
      },
      "frames": []
    },
    {
      "id": "3ejcymaehq",
      "name": "Tint",
      "type": "shader",
      "properties": {},
      "graph": {
        "nodes": [
          {
            "id": "xfaqtnkppn",
            "type": "texture_color",
            "x": 0,
            "y": 0
          },
          {
            "id": "7pdvcmnjx6",
            "type": "color",
            "x": 0,
            "y": 96,
            "values": {
              "value": 16751164
            }
          },
          {
            "id": "6d4xk75xsf",
            "type": "multiply",
            "x": 264,
            "y": 24
          },
          {
            "id": "7aagp0qch6",
            "type": "output",
            "x": 528,
            "y": 24
          }
        ],
        "edges": [
          {
            "from": {
              "node": "6d4xk75xsf",
              "port": "result"
            },
            "to": {
              "node": "7aagp0qch6",
              "port": "color"
            }
          },
          {
            "from": {
              "node": "7pdvcmnjx6",
              "port": "color"
            },
            "to": {
              "node": "6d4xk75xsf",
              "port": "b"
            }
          },
          {
            "from": {
              "node": "xfaqtnkppn",
              "port": "color"
            },
            "to": {
              "node": "6d4xk75xsf",
              "port": "a"
            }
          }
        ]
      }
    },
    {
      "id": "bhf7d71g16",
      "name": "Walk",
      "type": "behavior",
      "properties": {},
      "variables": [],
      "graph": {
        "nodes": [
          {
            "id": "ye0hayxzzr",
            "type": "on_update",
            "x": 0,
            "y": 0
          },
          {
            "id": "fqectrnvv1",
            "type": "axis_input",
            "x": 0,
            "y": 144
          },
          {
            "id": "b8dmgh6n3m",
            "type": "move",
            "x": 312,
            "y": 0,
            "values": {
              "scale": 180
            }
          }
        ],
        "edges": [
          {
            "from": {
              "node": "fqectrnvv1",
              "port": "x"
            },
            "to": {
              "node": "b8dmgh6n3m",
              "port": "dx"
            }
          },
          {
            "from": {
              "node": "ye0hayxzzr",
              "port": "dt"
            },
            "to": {
              "node": "b8dmgh6n3m",
              "port": "dt"
            }
          },
          {
            "from": {
              "node": "ye0hayxzzr",
              "port": "out"
            },
            "to": {
              "node": "b8dmgh6n3m",
              "port": "in"
            }
          }
        ]
      }
    },
    {
      "id": "vp3xk7ths3",
      "name": "Hero",
      "type": "sprite",
      "properties": {
        "shader": "3ejcymaehq",
        "texture": "gxvz8ng3wg"
      }
    },
    {
      "id": "mahdnaj4pc",
      "name": "Hero collider",
      "type": "collider",
      "properties": {}
    },
    {
      "id": "9vza9775bb",
      "name": "Hero body",
      "type": "rigidbody",
      "properties": {
        "fixedRotation": true
      }
    },
    {
      "id": "hinge",
      "name": "Hinge",
      "type": "joint",
      "properties": {}
    },
    {
      "id": "ease",
      "name": "Ease",
      "type": "curve",
      "properties": {}
    }
  ]
}
');

INSERT INTO public.seeds VALUES ('breakout', '50c6f1934970fca5');

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (project_id, batch_id);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.seeds
    ADD CONSTRAINT seeds_pkey PRIMARY KEY (example_id);

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_project_id_fkey FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

